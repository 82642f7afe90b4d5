#include "render/gl.hpp"

#include <array>

#include "core/embedded.hpp"
#include "core/error.hpp"

namespace balls {
namespace {

void attachShader(GLuint program, GLenum stage, const std::string& path, std::string_view defines) {
  std::string source(embeddedFile(path));
  source.insert(source.find('\n') + 1, defines);  // after #version
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::array<char, 4096> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (compiled == GL_FALSE) throw Error("{} did not compile:\n{}", path, log.data());
}

}  // namespace

void loadOpenGl() {
  glewExperimental = GL_TRUE;
  const GLenum result = glewInit();
  // Under EGL, GLEW reports the missing GLX display after it has loaded everything that we need.
  if (result != GLEW_OK && result != GLEW_ERROR_NO_GLX_DISPLAY) {
    throw Error("cannot load OpenGL: {}", reinterpret_cast<const char*>(glewGetErrorString(result)));
  }
  glGetError();  // GLEW's probing leaves one behind in a core profile
}

bool isSoftwareRenderer() {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

Image readPixels(glm::ivec2 size, glm::ivec2 corner) {
  Image image{size, std::vector<std::uint8_t>(3 * static_cast<std::size_t>(size.x) *
                                              static_cast<std::size_t>(size.y))};
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(corner.x, corner.y, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, image.rgb.data());
  return image;
}

const void* bufferOffset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

void bindVertices(GLuint vbo, GLsizei stride, std::initializer_list<VertexAttribute> attributes) {
  glBindBuffer(GL_ARRAY_BUFFER, vbo);
  GLuint location = 0;
  for (const auto& [offset, size, type] : attributes) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location++, size, type, GL_TRUE, stride, bufferOffset(offset));
  }
}

void GlFramebuffer::resize(glm::ivec2 size, GLint format, GLint filter) {
  pixels = size;
  bind();
  texture.bind();
  glTexImage2D(GL_TEXTURE_2D, 0, format, pixels.x, pixels.y, 0, GL_RGBA, GL_FLOAT, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.id(), 0);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error("OpenGL cannot draw {}x{} pixels. Try a smaller --resolution", pixels.x, pixels.y);
  }
}

GLuint boundFramebuffer() {
  GLint target = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
  return static_cast<GLuint>(target);
}

Shader::Shader(std::string_view vertexName, std::string_view name, std::string_view defines) {
  attachShader(program_.id(), GL_VERTEX_SHADER, fmt::format("shaders/{}.vert", vertexName), defines);
  attachShader(program_.id(), GL_FRAGMENT_SHADER, fmt::format("shaders/{}.frag", name), defines);
  glLinkProgram(program_.id());
  GLint linked = GL_FALSE;
  glGetProgramiv(program_.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 4096> log{};
    glGetProgramInfoLog(program_.id(), log.size(), nullptr, log.data());
    throw Error("the {} shaders did not link:\n{}", name, log.data());
  }
}

}  // namespace balls
