#version 330 core
layout(location = 0) in vec2 pixel;
layout(location = 1) in vec4 endsIn;
layout(location = 2) in vec2 radiiIn;
layout(location = 3) in vec4 colourIn;

layout(location = 4) in vec3 gapIn;
uniform vec2 pixels;
flat out vec4 gap;

flat out vec4 ends;
flat out vec2 radii;
flat out vec4 paint;

void main() {
  ends = endsIn;
  radii = radiiIn;
  gap = vec4(gapIn.xy, cos(gapIn.z), sin(gapIn.z));
  paint = colourIn;
  gl_Position = vec4(2.0 * pixel / pixels - 1.0, 0.0, 1.0);
}
