preload_cublas_sources = [files('cublas.c'), custom_target(output: 'over_cublas.c', kwargs: from_table)]

# Nothing links to it, so it has no version in its name.
preload_library = shared_library(
  'rtcblas-preload',
  compat_common,
  preload_cublas_sources,
  'real.c',
  'rocblas.c',
  'takeover.c',
  'twins.c',
  custom_target(output: 'over_rocblas.c', kwargs: from_table),
  routine_headers['rocblas'],
  kwargs: compat_settings + {'dependencies': [rtcblas_dep, system_dependencies]},
)
