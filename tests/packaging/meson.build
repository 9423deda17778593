test(
  'packages',
  python,
  args: [files('test_packaging.py'), '-v'],
  env: on_plain_cpu,
  suite: 'packaging',
  timeout: 600,
)
