#version 330 core
// Lays the balls' summed light over the world's backdrop. Colours are squared on the way in and rooted here,
// so that they mix as light does.
uniform sampler2D balls, trails;
uniform float exposure;  // 1 / the number of moments that have been summed
uniform vec3 floorTint, ceilingTint, wall, outside;
uniform vec2 worldLow, worldHigh;  // in pixels
uniform vec2 wallWidth;            // in pixels; 0 on a periodic axis

out vec4 colour;

void main() {
  vec2 pixel = gl_FragCoord.xy;
  vec3 backdrop = mix(floorTint, ceilingTint, (pixel.y - worldLow.y) / (worldHigh.y - worldLow.y));
#ifdef NO_BALLS
  vec3 inside = backdrop;
#else
  vec4 sum = texelFetch(balls, ivec2(pixel), 0) * exposure;
#ifdef TRAILS
  sum += texelFetch(trails, ivec2(pixel), 0) * max(1.0 - sum.a, 0.0);
#endif
  vec3 inside = sqrt(sum.rgb / max(sum.a, 1.0) + backdrop * backdrop * max(1.0 - sum.a, 0.0));
#endif

  vec2 depth = min(pixel - worldLow, worldHigh - pixel) + 0.5;
  vec2 inWorld = clamp(depth, 0.0, 1.0), inFrame = clamp(depth + wallWidth, 0.0, 1.0);
  colour = vec4(mix(mix(outside, wall, inFrame.x * inFrame.y), inside, inWorld.x * inWorld.y), 1.0);
}
