on_cpu = test_env + {'RTCBLAS_BACKEND': 'cpu'}
library_file = rtcblas_libraries.get_shared_lib()

test(
  'handles and the dispatcher',
  executable('handle', 'handle.c', dependencies: support_dep),
  env: on_cpu,
  suite: 'api',
  timeout: 120,
)
test(
  'headers and exports',
  python,
  args: [files('test_surface.py'), '-v'],
  env: {'LIBRARY': library_file.full_path(), 'VERSION': meson.project_version()},
  depends: library_file,
  suite: 'api',
)
test(
  'generated files',
  python,
  args: [files('../../tools/api/generate.py'), '--check'],
  suite: 'api',
)
test(
  'rtc-bench',
  python,
  args: [files('test_bench.py'), '-v'],
  env: on_cpu + {'RTC_BENCH': rtc_bench.full_path()},
  depends: rtc_bench,
  suite: 'api',
  timeout: 300,
)
