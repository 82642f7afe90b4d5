#version 330 core
// Lays this frame's balls faintly over the trails so far, which fade, and stay with the world as the camera moves.
uniform sampler2D balls, trails;
uniform float exposure, kept, feather;
uniform vec2 scale, shift;  // from a pixel to its place in the trails so far
out vec4 light;

void main() {
  vec4 sum = texelFetch(balls, ivec2(gl_FragCoord.xy), 0) * exposure;
  sum /= max(sum.a, 1.0);
  vec2 place = gl_FragCoord.xy * scale + shift;
  // Where the camera draws back, they fade towards the edge beyond which nothing was seen.
  vec2 depth = min(place, 1.0 - place);
  vec4 old = texture(trails, place) * clamp(min(depth.x, depth.y) / feather, 0.0, 1.0);
  light = 0.3 * sum + kept * (1.0 - sum.a) * old * step(1e-5, old.a);
}
