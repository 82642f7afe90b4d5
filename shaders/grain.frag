#version 330 core
// Cuts a matte, speckled grain out of its fan. The output is light and coverage, as that of fan.frag is.
in vec3 across;
in vec2 specks;
flat in vec4 reach;
flat in vec4 colour;

out vec4 light;

void main() {
  vec3 depth = reach.xyz - abs(across);
  float coverage = clamp(min(depth.x, min(depth.y, depth.z)), 0.0, 1.0) * reach.w;
  vec2 speck = fract(floor(specks) * vec2(0.1031, 0.2973));
  float lot = fract(dot(speck, speck.yx + 1.3) * 37.7);
  light = vec4(colour.rgb * (1.0 + colour.a * (0.18 - 0.6 * lot * lot * lot)), 1.0) * coverage;
}
