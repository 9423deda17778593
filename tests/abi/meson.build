# Compiled when the test runs, so that no vendor's header can break a build.
compiler_env = {'RTC_CC': ' '.join(cc.cmd_array()), 'RTC_ROCM': get_option('rocm_path')}

test(
  'vendor headers',
  python,
  args: [files('test_abi.py'), '-v'],
  env: harness_env + compiler_env,
  suite: 'abi',
  timeout: 600,
)
