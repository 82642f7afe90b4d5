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

/// For the bound vertex array and buffer. Bytes arrive as fractions of 255.
void describeAttribute(GLuint location, GLint size, GLenum type, GLsizei stride, std::size_t offset);

class GlObject {
 public:
  enum class Kind { buffer, vertexArray, texture, framebuffer, program };

  explicit GlObject(Kind kind);
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;
  ~GlObject();

  [[nodiscard]] GLuint id() const { return id_; }

 private:
  Kind kind_;
  GLuint id_ = 0;
};

/// Gives a framebuffer a texture of this size and format to draw into, and leaves both bound.
void attachTexture(const GlObject& framebuffer, const GlObject& texture, glm::ivec2 pixels, GLint format,
                   GLint filter = GL_NEAREST);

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

  GlObject program_{GlObject::Kind::program};
};

}  // namespace balls
