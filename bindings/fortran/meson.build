# The modules hold only interfaces, types and constants, so there is nothing to link. Their sources are
# installed for any compiler, and their .mod files for gfortran.
gfortran = find_program('gfortran', required: get_option('fortran'))

# They are made from the table and these headers.
fortran_headers = files(
  '../../include/rtcblas/cache.h',
  '../../include/rtcblas/diagnostics.h',
  '../../include/rtcblas/dispatch.h',
  '../../include/rtcblas/fused.h',
  '../../include/rtcblas/handle.h',
  '../../include/rtcblas/layering.h',
  '../../include/rtcblas/routines.h',
  '../../include/rtcblas/rtcblas.h',
  '../../include/rtcblas/types.h',
  '../../include/rtcblas-compat/hip_types.h',
  '../../include/rtcblas-hipblas/hipblas/hipblas-types.h',
  '../../include/rtcblas-hipblas/hipblas/hipblas.h',
  '../../include/rtcblas-rocblas/rocblas/rocblas-types.h',
  '../../include/rtcblas-rocblas/rocblas/rocblas.h',
)

fortran_sources = {}
foreach name, module : {
  'rtcblas': ['rtcblas-fortran', ['rtcblas.mod']],
  'rocblas': ['rtcblas-rocblas', ['rocblas.mod', 'rocblas_enums.mod']],
  'hipblas': ['rtcblas-hipblas', ['hipblas.mod', 'hipblas_enums.mod']],
}
  installed = {'install': true, 'install_dir': get_option('includedir') / module[0]}
  source = custom_target(input: fortran_headers, output: name + '.f90', kwargs: from_table + installed)
  fortran_sources += {name: source}
  if gfortran.found()
    custom_target(
      input: source,
      output: module[1],
      command: [gfortran, '-fsyntax-only', '-J', '@OUTDIR@', '@INPUT@'],
      kwargs: installed,
    )
  endif
endforeach

pkgconfig.generate(
  name: 'rtcblas-fortran',
  description: 'The Fortran module of rtcblas',
  requires: 'rtcblas',
  subdirs: 'rtcblas-fortran',
)
