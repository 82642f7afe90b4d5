#version 330 core
// A corner of a rectangle of the picture.
layout(location = 0) in vec2 pixel;

uniform vec2 pixels;

void main() { gl_Position = vec4(2.0 * pixel / pixels - 1.0, 0.0, 1.0); }
