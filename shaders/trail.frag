#version 330 core
// Lays this frame's balls faintly over the trails so far, which fade.
uniform sampler2D balls;

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 faded;

void main() {
  vec4 sum = texelFetch(balls, ivec2(gl_FragCoord.xy), 0);
  sum /= max(sum.a, 1.0);
  added = 0.3 * sum;
  faded = vec4(1.0 - 0.95 * (1.0 - sum.a));
}
