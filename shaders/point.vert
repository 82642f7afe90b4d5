#version 330 core
// A ball no larger than a pixel, drawn as a point that covers the four nearest pixels.
layout(location = 0) in vec2 pixel;
layout(location = 1) in float radius;
layout(location = 2) in vec4 colour;

uniform vec2 pixels;

flat out vec2 centre;
flat out vec4 total;

void main() {
  centre = pixel;
  total = vec4(colour.rgb * colour.rgb, 1.0) * 3.14159265 * radius * radius;
  gl_Position = vec4(2.0 * pixel / pixels - 1.0, 0.0, 1.0);
}
