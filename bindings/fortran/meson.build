# The modules hold only interfaces and constants, so there is nothing to link. Their sources are
# installed for any compiler, and their .mod files for gfortran.
fortran_rtcblas = files('rtcblas.f90')
fortran_rocblas = files('rocblas.f90')
gfortran = find_program('gfortran', required: get_option('fortran'))

foreach module : [
  [fortran_rtcblas, 'rtcblas-fortran', ['rtcblas.mod']],
  [fortran_rocblas, 'rtcblas-rocblas', ['rocblas.mod', 'rocblas_enums.mod']],
]
  folder = get_option('includedir') / module[1]
  install_data(module[0], install_dir: folder)
  if gfortran.found()
    custom_target(
      input: module[0],
      output: module[2],
      command: [gfortran, '-fsyntax-only', '-J', '@OUTDIR@', '@INPUT@'],
      install: true,
      install_dir: folder,
    )
  endif
endforeach

pkgconfig.generate(
  name: 'rtcblas-fortran',
  description: 'The Fortran module of rtcblas',
  requires: 'rtcblas',
  subdirs: 'rtcblas-fortran',
)
