foreach name, script : {'packages': 'test_packaging.py', 'pip': 'test_pip.py'}
  test(
    name,
    python,
    args: [files(script), '-v'],
    env: on_plain_cpu,
    suite: 'packaging',
    timeout: 600,
  )
endforeach
