preload_cublas_sources = files('cublas.c', 'cublas_routines.c')

# Nothing links to it, so it has no version in its name.
preload_library = shared_library(
  'rtcblas-preload',
  compat_environment,
  preload_cublas_sources,
  'real.c',
  'rocblas.c',
  'rocblas_routines.c',
  'takeover.c',
  'twins.c',
  kwargs: compat_settings + {'dependencies': [rtcblas_dep, system_dependencies]},
)
