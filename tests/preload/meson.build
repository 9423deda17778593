# AddressSanitizer's runtime cannot come first when another library is preloaded.
preloading = test_env + {'ASAN_OPTIONS': 'verify_asan_link_order=0:intercept_tls_get_addr=0'}

# With any GPU hidden, RTCBLAS_BACKEND=cpu lets the preload library serve the stand-in.
with_stand_in = preloading + on_plain_cpu + {
  'LD_PRELOAD': preload_library.full_path(),
  'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'CUDA_VISIBLE_DEVICES': '-1',
  'HIP_VISIBLE_DEVICES': '-1',
}

# Two releases of the stand-in. As in cuBLAS, each symbol's version is its library's name.
stand_ins = []
plugins = []
foreach release : ['1', '2']
  stand_ins += shared_library(
    'stand-in-' + release,
    'stand_in.c',
    link_args: '-Wl,--default-symver',
  )
  plugins += shared_module('plugin-' + release, 'plugin.c', link_with: stand_ins[-1])
endforeach

takeover_test = executable(
  'test-takeover',
  'test_takeover.c',
  link_with: stand_ins[0],
  dependencies: [cmocka, dependency('threads')],
)
local_test = executable('test-local', 'test_local.c', dependencies: [cmocka, dependency('dl')])

foreach name, command : {
  'rocBLAS stand-in': [takeover_test, 'rocblas'],
  'cuBLAS stand-in': [takeover_test, 'cublas'],
  'local libraries': [local_test, plugins],
}
  test(
    name,
    command[0],
    args: command[1],
    env: with_stand_in,
    depends: preload_library,
    suite: 'preload',
    timeout: 120,
  )
endforeach

toolkit_cublas = cc.find_library('cublas', dirs: toolkit_folder / 'lib64', required: false)
if has_cudart and toolkit_cublas.found() and cc.has_header('cublas_v2.h', args: toolkit_args)
  cublas_program = executable(
    'cublas-program',
    'cublas_program.c',
    c_args: toolkit_args,
    dependencies: [toolkit_cudart, toolkit_cublas, cc.find_library('m')],
  )
  cublas_comparison = [files('compare_cublas.py'), cublas_program, preload_library, '-v']
  cublas_calls = [
    files('compare_calls.py'),
    toolkit_folder / 'lib64/libcudart.so',
    toolkit_folder / 'lib64/libcublas.so',
    preload_library,
    '-v',
  ]
  cublas_header_check = [
    files('test_cublas_header.py'),
    preload_library,
    cc.cmd_array(),
    toolkit_args,
    preload_cublas_sources,
  ]
  foreach folder : ['src', 'include']
    cublas_header_check += '-I' + meson.project_source_root() / folder
  endforeach
else
  cublas_comparison = report_skip
  cublas_calls = report_skip
  cublas_header_check = report_skip
endif
test('cuBLAS prototypes', python, args: cublas_header_check, suite: 'preload')
test('cuBLAS program', python, args: cublas_comparison, env: preloading, suite: 'gpu', timeout: 300)
test('cuBLAS calls', python, args: cublas_calls, env: preloading, suite: 'gpu', timeout: 600)
