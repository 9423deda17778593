# A prefix laid out as ROCm's, in which rocBLAS's and hipBLAS's own names lead to rtcblas. No tool
# searches it unless asked to. Its links are relative, so that the installed tree can be moved.
rocm = get_option('libdir') / 'rtcblas-rocm'
install_subdir('include', install_dir: rocm)

to_headers = '../..' / run_command(
  python,
  '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")',
  cmake_values['INCLUDEDIR'],
  cmake_values['LIBDIR'],
  check: true,
).stdout()

links = {'lib/librtcblas.so.0': '../../librtcblas.so.0', 'lib/librtcblas.so': 'librtcblas.so.0'}
foreach folder : ['rtcblas', 'rtcblas-compat', 'rtcblas-rocblas', 'rtcblas-hipblas']
  links += {'include' / folder: to_headers / folder}
endforeach

foreach name, version : {'rocblas': '5.2.0', 'hipblas': '3.2.0'}
  soname = f'librtcblas-@name@.so.0'
  links += {
    f'lib/@soname@': f'../../@soname@',
    f'lib/lib@name@.so': soname,
    f'include/@name@/@name@_module.f90': f'../rtcblas-@name@/@name@.f90',
    # For builds that put only include/NAME on their path.
    f'include/@name@/rtcblas': '../rtcblas',
    f'include/@name@/rtcblas-compat': '../rtcblas-compat',
  }
  foreach module : gfortran.found() ? [name, name + '_enums'] : []
    links += {f'include/@module@.mod': f'rtcblas-@name@/@module@.mod'}
  endforeach
  foreach file : ['config', 'config-version']
    configure_file(
      input: f'@file@.cmake.in',
      output: f'@name@-@file@.cmake',
      configuration: {'name': name, 'NAME': name.to_upper(), 'VERSION': version},
      install_dir: rocm / 'lib/cmake' / name,
    )
  endforeach
endforeach

fs = import('fs')
foreach path, target : links
  install_symlink(fs.name(path), pointing_to: target, install_dir: rocm / fs.parent(path))
endforeach
