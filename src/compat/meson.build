# Each library's headers are in a folder of their own, which only its flags put on the include path.
rocblas_includes = include_directories('../../include/rtcblas-rocblas')
hipblas_includes = include_directories('../../include/rtcblas-hipblas')
compat_includes = [include_directories('..'), rocblas_includes]
compat_environment = files('environment.c')

compat_settings = {
  'include_directories': compat_includes,
  'dependencies': rtcblas_dep,
  'gnu_symbol_visibility': 'hidden',
  'install': true,
  'install_rpath': '$ORIGIN',
}
compat_version = {'version': meson.project_version(), 'soversion': '0'}

rocblas_library = shared_library(
  'rtcblas-rocblas',
  compat_environment,
  'rocblas_handle.c',
  'rocblas_library.c',
  'rocblas_routines.c',
  'rocblas_transfers.c',
  'rocblas_workspace.c',
  'trace.c',
  'transfer.c',
  kwargs: compat_settings + compat_version,
)

hipblas_library = shared_library(
  'rtcblas-hipblas',
  'hipblas_enums.c',
  'hipblas_handle.c',
  'hipblas_routines.c',
  objects: rocblas_library.extract_all_objects(recursive: false),
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'hipblas.map',
  link_depends: 'hipblas.map',
  kwargs: compat_settings + compat_version + {
    'include_directories': [compat_includes, hipblas_includes],
  },
)

rocblas_dep = declare_dependency(
  link_with: rocblas_library,
  include_directories: rocblas_includes,
  dependencies: rtcblas_dep,
)
hipblas_dep = declare_dependency(
  link_with: hipblas_library,
  include_directories: hipblas_includes,
  dependencies: rtcblas_dep,
)

install_subdir('../../include/rtcblas-compat', install_dir: get_option('includedir'))

foreach layer : [
  ['rocBLAS', rocblas_library, rocblas_dep],
  ['hipBLAS', hipblas_library, hipblas_dep],
]
  package = 'rtcblas-' + layer[0].to_lower()
  meson.override_dependency(package, layer[2])
  install_subdir('../../include' / package, install_dir: get_option('includedir'))
  pkgconfig.generate(
    layer[1],
    description: 'rtcblas under the names of ' + layer[0],
    requires: 'rtcblas',
    subdirs: package,
  )
endforeach
