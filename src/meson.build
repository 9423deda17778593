sources = files(
  'api/her2.c',
  'api/nrm2.c',
  'api/rot.c',
  'api/rotg.c',
  'api/rotm.c',
  'api/rotmg.c',
  'api/syr2.c',
  'blas/call.c',
  'blas/givens.c',
  'blas/handle.c',
  'blas/kernel.c',
  'blas/memory.c',
  'blas/nrm2.c',
  'blas/numerics.c',
  'blas/rank2.c',
  'blas/rot.c',
  'blas/scratch.c',
  'dispatch/misses.c',
  'dispatch/modules.c',
)
subdir('base')
subdir('backend')
subdir('jit')

internal_includes = [public_includes, include_directories('.', '..')]
system_dependencies = [dependency('threads'), dependency('dl'), cc.find_library('m')]

# Only xxHash's header is used.
xxhash = dependency('libxxhash', version: '>=0.8.0').partial_dependency(
  compile_args: true,
  includes: true,
)

rtcblas_libraries = both_libraries(
  'rtcblas',
  sources,
  kernel_text,
  include_directories: internal_includes,
  dependencies: [system_dependencies, xxhash],
  gnu_symbol_visibility: 'hidden',
  link_args: '-Wl,-z,nodelete', # loaded kernels last as long as the process, so their lists must
  version: meson.project_version(),
  soversion: '0',
  install: true,
)

rtcblas_dep = declare_dependency(
  link_with: rtcblas_libraries.get_shared_lib(),
  include_directories: public_includes,
)
meson.override_dependency('rtcblas', rtcblas_dep)

# For the tools and tests that reach below the public API.
rtcblas_internal_dep = declare_dependency(
  link_with: rtcblas_libraries.get_static_lib(),
  include_directories: internal_includes,
  dependencies: system_dependencies,
)

install_subdir('../include/rtcblas', install_dir: get_option('includedir'))

pkgconfig = import('pkgconfig')
pkgconfig.generate(rtcblas_libraries, description: 'GPU BLAS kernels compiled at run time')
