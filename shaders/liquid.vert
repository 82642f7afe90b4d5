#version 330 core
// A corner of a run of tiles.
layout(location = 0) in vec2 node;

uniform vec2 pixels, firstNode;  // the second in pixels
uniform float pitch;

void main() { gl_Position = vec4(2.0 * (firstNode + node * pitch) / pixels - 1.0, 0.0, 1.0); }
