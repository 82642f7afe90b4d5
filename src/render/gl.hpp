// OpenGL objects that free themselves. A context must be current for as long as they live.
#pragma once

#include <GL/glew.h>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string_view>

#include "io/pictures/png.hpp"

namespace balls {

/// Loads OpenGL's functions for the current context.
void loadOpenGl();

bool isSoftwareRenderer();

/// The framebuffer that is bound for reading.
Image readPixels(glm::ivec2 size, glm::ivec2 corner = {0, 0});

/// OpenGL takes an offset into a bound buffer as a pointer.
const void* bufferOffset(std::size_t bytes);

/// Bytes arrive in the shader as fractions of 255.
struct VertexAttribute {
  std::size_t offset;
  GLint size;
  GLenum type = GL_FLOAT;
};

/// Binds a VBO, and describes its vertices to the bound vertex array. Locations count from 0.
void bindVertices(GLuint vbo, GLsizei stride, std::initializer_list<VertexAttribute> attributes);

class GlObject {
 public:
  GlObject() = default;
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;

  [[nodiscard]] GLuint id() const { return id_; }

 protected:
  GLuint id_ = 0;
};

struct GlBuffer : GlObject {
  GlBuffer() { glGenBuffers(1, &id_); }
  ~GlBuffer() { glDeleteBuffers(1, &id_); }
};

struct GlVertexArray : GlObject {
  GlVertexArray() { glGenVertexArrays(1, &id_); }
  ~GlVertexArray() { glDeleteVertexArrays(1, &id_); }
  void bind() const { glBindVertexArray(id_); }
};

struct GlTexture : GlObject {
  GlTexture() { glGenTextures(1, &id_); }
  ~GlTexture() { glDeleteTextures(1, &id_); }
  void bind() const { glBindTexture(GL_TEXTURE_2D, id_); }
};

struct GlProgram : GlObject {
  GlProgram() { id_ = glCreateProgram(); }
  ~GlProgram() { glDeleteProgram(id_); }
};

/// A framebuffer that draws into a texture of its own.
struct GlFramebuffer : GlObject {
  GlFramebuffer() { glGenFramebuffers(1, &id_); }
  ~GlFramebuffer() { glDeleteFramebuffers(1, &id_); }
  void bind() const { glBindFramebuffer(GL_FRAMEBUFFER, id_); }
  /// Gives the texture this size and format, and leaves both bound.
  void resize(glm::ivec2 size, GLint format, GLint filter = GL_NEAREST);

  GlTexture texture;
  glm::ivec2 pixels{0};
};

GLuint boundFramebuffer();

/// shaders/NAME.vert with shaders/NAME.frag.
class Shader {
 public:
  explicit Shader(std::string_view name) : Shader(name, name) {}
  Shader(std::string_view vertexName, std::string_view name, std::string_view defines = "");

  void use() const { glUseProgram(program_.id()); }
  /// The shader must be in use.
  void set(const char* uniform, int value) const { glUniform1i(at(uniform), value); }
  void set(const char* uniform, float value) const { glUniform1f(at(uniform), value); }
  void set(const char* uniform, glm::vec2 value) const { glUniform2fv(at(uniform), 1, &value.x); }
  void set(const char* uniform, glm::vec3 value) const { glUniform3fv(at(uniform), 1, &value.x); }

 private:
  [[nodiscard]] GLint at(const char* uniform) const { return glGetUniformLocation(program_.id(), uniform); }

  GlProgram program_;
};

}  // namespace balls
