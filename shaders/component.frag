#version 330 core
// Paints what lies between two distances from a segment: a line, a disc or a ring. A ring may have a gap, with round ends.
flat in vec4 ends;
flat in vec2 radii;
flat in vec4 paint;
flat in vec4 gap;  // its direction, and that of one end from there

uniform vec2 worldLow, worldHigh;
#ifdef BENEATH
uniform sampler2D balls;  // as in compose.frag
uniform float exposure;
#endif

out vec4 colour;

void main() {
  vec2 from = gl_FragCoord.xy - ends.xy, edge = ends.zw - ends.xy;
  float away = length(from - edge * clamp(dot(from, edge) / max(dot(edge, edge), 1e-12), 0.0, 1.0));
  float depth = min(radii.y - away, away - radii.x);
  vec2 turned = vec2(dot(from, gap.xy), abs(from.x * gap.y - from.y * gap.x)), end = gap.zw;
  if (turned.x * end.y > turned.y * end.x) depth = 0.5 * (radii.y - radii.x) - distance(turned, 0.5 * (radii.x + radii.y) * end);
  vec2 inWorld = min(gl_FragCoord.xy - worldLow, worldHigh - gl_FragCoord.xy);
  depth = min(depth, min(inWorld.x, inWorld.y));
  colour = vec4(paint.rgb, paint.a * clamp(depth + 0.5, 0.0, 1.0));
#ifdef BENEATH
  colour.a *= max(1.0 - texelFetch(balls, ivec2(gl_FragCoord.xy), 0).a * exposure, 0.0);
#endif
}
