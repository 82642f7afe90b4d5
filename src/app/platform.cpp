// The window system's own headers stay in this file: X11's macros break opencl.hpp.
#include "app/platform.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_gl.h>
#include <EGL/egl.h>
#include <GL/glx.h>

namespace balls {

std::vector<std::intptr_t> currentGlContextProperties() {
  const auto value = [](const void* handle) { return reinterpret_cast<std::intptr_t>(handle); };
  // GLFW picks X11 or Wayland at run time, so ask which context is current.
  if (GLXContext context = glXGetCurrentContext()) {
    return {CL_GL_CONTEXT_KHR, value(context), CL_GLX_DISPLAY_KHR, value(glXGetCurrentDisplay())};
  }
  if (EGLContext context = eglGetCurrentContext()) {
    return {CL_GL_CONTEXT_KHR, value(context), CL_EGL_DISPLAY_KHR, value(eglGetCurrentDisplay())};
  }
  return {};
}

}  // namespace balls
