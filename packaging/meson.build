cmake_values = {
  'VERSION': meson.project_version(),
  'LIBDIR': get_option('prefix') / get_option('libdir'),
  'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
  'POINTER_BYTES': cc.sizeof('void *'),
}

foreach name : ['rtcblas-config.cmake', 'rtcblas-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_values,
    install_dir: get_option('libdir') / 'cmake/rtcblas',
  )
endforeach

subdir('rocm')
