# shellcheck shell=bash
# What the cross-builds share. `work` is their folder.
: "${work:?}"
export BALLS_CROSS_PREFIX=$work/prefix
mkdir -p "$BALLS_CROSS_PREFIX"/{bin,include,lib/pkgconfig} "$work/source"

# One by one, since /usr/include itself would bring Linux's C library.
link_headers() {
  local name
  for name in "$@"; do ln -sfn "/usr/include/$name" "$BALLS_CROSS_PREFIX/include/"; done
}
link_headers CL CLI Random123 fmt glm nlohmann stb toml++ utf8cpp

# Unpacks this system's source package into $work/source/NAME. It needs no root, and leaves APT's own lists alone.
fetch_source() {
  local apt=$work/apt name
  local options=(-qq -o "Dir::Etc::sourcelist=$apt/sources.list" -o Dir::Etc::sourceparts=- -o "Dir::State::lists=$apt/lists"
    -o "Dir::Cache=$apt/cache" -o APT::Sandbox::User=root)
  for name in "$@"; do
    [[ ! -d $work/source/$name ]] || continue
    if [[ ! -f $apt/ready ]]; then
      mkdir -p "$apt"/{lists/partial,cache}
      # shellcheck disable=SC2016
      apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' \
        "Origin: $(dpkg-vendor --query Vendor)" "Release: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | sort -u >"$apt/sources.list"
      apt-get "${options[@]}" update
      touch "$apt/ready"
    fi
    rm -rf "$apt/unpacked"
    mkdir "$apt/unpacked"
    (cd "$apt/unpacked" && apt-get "${options[@]}" source "$name" >/dev/null)
    mv "$apt"/unpacked/*/ "$work/source/$name"
  done
}

# For a library that is found through pkg-config: NAME VERSION LIBS [CFLAGS]
describe_library() {
  printf 'Name: %s\nDescription: %s\nVersion: %s\nLibs: -L%s/lib %s\nCflags: -I%s/include %s\n' \
    "$1" "$1" "$2" "$BALLS_CROSS_PREFIX" "$3" "$BALLS_CROSS_PREFIX" "${4:-}" >"$BALLS_CROSS_PREFIX/lib/pkgconfig/$1.pc"
}
