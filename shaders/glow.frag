#version 330 core
// One pass of the glow. Four smooth samples make a tent, so that no pass leaves squares.
uniform sampler2D source, picture;
uniform vec2 pixels, reach;
uniform vec3 backdrop;
uniform float strength;
out vec4 colour;

vec3 lightAt(vec2 place) {
  vec3 value = texture(source, place).rgb;
#ifdef FIRST
  return max(value * value - backdrop, 0.0);
#else
  return value;
#endif
}

void main() {
  vec2 place = gl_FragCoord.xy / pixels;
#ifdef LAST
  // As on a screen, so that what is bright already does not burn out. The dither keeps dark halos free of bands.
  vec3 own = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
  vec3 added = 1.0 - exp(-strength * lightAt(place));
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.569840))) - 0.5;
  colour = vec4(sqrt(own * own + added * (1.0 - own * own)) + 0.9 * dither / 255.0, 1.0);
#else
  vec2 other = vec2(reach.x, -reach.y);
  colour = vec4(0.25 * (lightAt(place + reach) + lightAt(place - reach) + lightAt(place + other) + lightAt(place - other)), 1.0);
#endif
}
