#version 330 core
// Cuts the disc out of its fan, and shades it as a ball once it is large enough to show that.
// The output is light and coverage, which add up; compose.frag turns the sums into a picture.
in vec2 offset;
flat in float radius;
flat in vec3 factors;
flat in vec3 colour;
flat in vec2 mark;
#ifdef CHARGES
flat in vec2 bars;
#endif

out vec4 light;

void main() {
  float coverage = clamp(radius + 0.5 - length(offset), 0.0, 1.0) * factors.y;

  vec2 across = offset * factors.x;
  vec3 normal = vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)));
  float lit = max(dot(normal, vec3(-0.38, 0.52, 0.765)), 0.0);
  float bounce = max(dot(across, vec2(0.45, -0.89)), 0.0) * (1.0 - normal.z);
  vec2 fromGlint = across - vec2(-0.3, 0.41);
  float glint = max(1.0 - 7.0 * dot(fromGlint, fromGlint), 0.0);
  glint *= glint;

  float alongMark = clamp(dot(offset, mark), 0.25 * radius, 0.8 * radius);
  float onMark = clamp(0.1 * radius + 0.5 - length(offset - mark * alongMark), 0.0, 1.0) * dot(mark, mark);
  vec3 paint = colour * (1.0 - 0.8 * onMark);

  vec3 shaded = paint * (0.3 + 0.78 * lit + 0.3 * bounce) + 0.42 * glint * glint;
#ifdef CHARGES
  // The sign is white on a dark ball, and fades out on one that is too small for it.
  vec2 folded = abs(offset), beyond = max(folded - bars, 0.0);
  float away = min(length(vec2(beyond.x, folded.y)), length(vec2(folded.x, beyond.y)));
  float onSign = clamp(0.13 * radius + 0.5 - away, 0.0, 1.0) * smoothstep(1.5, 2.2, bars.x);
  shaded = mix(shaded, vec3(dot(colour, vec3(0.21, 0.72, 0.07)) < 0.45 ? 1.0 : 0.005), onSign);
#endif
  light = vec4(mix(colour, shaded, factors.z), 1.0) * coverage;
}
