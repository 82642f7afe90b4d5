#version 330 core
// One end of a line of a particle's path.
layout(location = 0) in vec2 pixel;
layout(location = 1) in float opacity;
layout(location = 2) in vec4 colour;

uniform vec2 pixels;

out vec4 tint;

void main() {
  tint = vec4(colour.rgb * colour.rgb, opacity);
  gl_Position = vec4(2.0 * pixel / pixels - 1.0, 0.0, 1.0);
}
