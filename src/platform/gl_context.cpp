// The window system's own headers stay in this file: X11's macros break opencl.hpp.
#include "platform/gl_context.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#if defined(__APPLE__)
// From Apple's frameworks. Declared here, so that this file can be checked without their SDK.
extern "C" void* CGLGetCurrentContext();
extern "C" void* CGLGetShareGroup(void* context);
#define CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE 0x10000000
#elif defined(_WIN32)
#include <CL/cl_gl.h>
#include <windows.h>
#else
#include <CL/cl_gl.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>
#endif

#if defined(__APPLE__) || defined(_WIN32)
#include <GLFW/glfw3.h>
#endif

#include <array>

#include "core/error.hpp"
#include "platform/advice.hpp"

namespace balls {

#if defined(__APPLE__) || defined(_WIN32)

// These systems have no EGL, so the context is that of a window that is never shown.
HeadlessContext::HeadlessContext() {
  glfwInitHint(GLFW_COCOA_MENUBAR, GLFW_FALSE);
  glfwInit();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  display_ = glfwCreateWindow(64, 64, "Balls", nullptr, nullptr);
  if (display_ == nullptr) throw Error("no OpenGL 3.3 driver was found. {}", advice::openGl);
  glfwMakeContextCurrent(static_cast<GLFWwindow*>(display_));
}

HeadlessContext::~HeadlessContext() {
  glfwTerminate();
}

bool isWaylandWindow() {
  return false;
}

#else

namespace {

// Each GPU in turn, and then whatever Mesa can do without one.
std::vector<EGLDisplay> headlessDisplays() {
  std::vector<EGLDisplay> displays;
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (const auto query =
          reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))) {
    query(devices.size(), devices.data(), &count);
  }
  displays.reserve(devices.size() + 1);
  for (EGLint k = 0; k < count; ++k)
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices.at(k), nullptr));
  displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
  return displays;
}

bool makeContextCurrent(EGLDisplay display) {
  constexpr std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                         EGL_OPENGL_BIT, EGL_NONE};
  constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                          EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
    return false;
  eglChooseConfig(display, wanted.data(), &config, 1, &count);
  EGLContext context =
      count > 0 ? eglCreateContext(display, config, EGL_NO_CONTEXT, version.data()) : EGL_NO_CONTEXT;
  return context != EGL_NO_CONTEXT &&
         eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
}

}  // namespace

HeadlessContext::HeadlessContext() {
  for (EGLDisplay display : headlessDisplays()) {
    if (display == EGL_NO_DISPLAY || !makeContextCurrent(display)) continue;
    display_ = display;
    return;
  }
  throw Error("no OpenGL 3.3 driver was found through EGL. {}", advice::openGl);
}

HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglTerminate(display_);
}

// Under X11 GLFW takes GLX.
bool isWaylandWindow() {
  return eglGetCurrentContext() != EGL_NO_CONTEXT;
}

#endif

std::vector<std::intptr_t> currentGlContextProperties() {
  const auto value = [](const void* handle) { return reinterpret_cast<std::intptr_t>(handle); };
#if defined(__APPLE__)
  if (void* context = CGLGetCurrentContext()) {
    return {CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE, value(CGLGetShareGroup(context))};
  }
#elif defined(_WIN32)
  if (HGLRC context = wglGetCurrentContext()) {
    return {CL_GL_CONTEXT_KHR, value(context), CL_WGL_HDC_KHR, value(wglGetCurrentDC())};
  }
#else
  // GLFW picks X11 or Wayland at run time, so ask which context is current.
  if (GLXContext context = glXGetCurrentContext()) {
    return {CL_GL_CONTEXT_KHR, value(context), CL_GLX_DISPLAY_KHR, value(glXGetCurrentDisplay())};
  }
  if (EGLContext context = eglGetCurrentContext()) {
    return {CL_GL_CONTEXT_KHR, value(context), CL_EGL_DISPLAY_KHR, value(eglGetCurrentDisplay())};
  }
#endif
  return {};
}

}  // namespace balls
