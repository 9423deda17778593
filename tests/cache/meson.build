# The folders of process-level tests that follow use these too.
cache_client_source = files('client.c')
cache_client = executable(
  'client',
  cache_client_source,
  'faults.c',
  dependencies: rtcblas_internal_dep,
  link_args: '-Wl,--wrap=mkdir,--wrap=openat64,--wrap=read,--wrap=write,--wrap=close,'
  + '--wrap=renameat,--wrap=unlinkat',
)
harness_env = {
  'PYTHONPATH': meson.project_source_root() / 'tests',
  'PYTHONDONTWRITEBYTECODE': '1',
  'RTC_CLIENT': cache_client.full_path(),
  'RTC_WARM': rtc_warm.full_path(),
}

foreach name : [
  'compilers',
  'damage',
  'eviction',
  'export',
  'formats',
  'places',
  'settings',
  'substitutes',
  'trust',
  'writers',
]
  test(
    'cache ' + name,
    python,
    args: [files('test_@0@.py'.format(name)), '-v'],
    env: harness_env,
    depends: [cache_client, rtc_warm],
    suite: 'cache',
    timeout: 1200,
  )
endforeach

test(
  'shared compile',
  executable(
    'shared_compile',
    'shared_compile.c',
    dependencies: [rtcblas_internal_dep, cmocka],
    link_args: '-Wl,--wrap=posix_spawn',
  ),
  env: test_env,
  suite: ['cache', 'threads'],
  timeout: 600,
)
