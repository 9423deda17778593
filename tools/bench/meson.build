rtc_bench = executable(
  'rtc-bench',
  files('cases.c', 'costs.c', 'main.c', 'measure.c', 'ours.c', 'peer.c', 'problem.c', 'verify.c'),
  dependencies: rtcblas_internal_dep,
  install: true,
)
