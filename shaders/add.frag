#version 330 core
// A picture as it is, for adding to another.
uniform sampler2D picture;
out vec4 light;

void main() { light = texelFetch(picture, ivec2(gl_FragCoord.xy), 0); }
