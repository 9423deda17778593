rtc_warm = executable(
  'rtc-warm',
  files(
    'build.c',
    'machine.c',
    'main.c',
    'maintain.c',
    'options.c',
    'output.c',
    'plan.c',
    'programs.c',
    'survey.c',
    'targets.c',
    'workers.c',
  ),
  dependencies: rtcblas_internal_dep,
  install: true,
)

if not for_wheel
  install_man('rtc-warm.1')
endif
