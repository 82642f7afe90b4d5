#version 330 core
// Paints what lies between two distances from a segment: a line, a disc or a ring.
flat in vec4 ends;
flat in vec2 radii;
flat in vec4 paint;

uniform vec2 worldLow, worldHigh;

out vec4 colour;

void main() {
  vec2 from = gl_FragCoord.xy - ends.xy, edge = ends.zw - ends.xy;
  float away = length(from - edge * clamp(dot(from, edge) / max(dot(edge, edge), 1e-12), 0.0, 1.0));
  vec2 inWorld = min(gl_FragCoord.xy - worldLow, worldHigh - gl_FragCoord.xy);
  float depth = min(min(radii.y - away, away - radii.x), min(inWorld.x, inWorld.y));
  colour = vec4(paint.rgb, paint.a * clamp(depth + 0.5, 0.0, 1.0));
}
