# The table names the routines' files, so a new row needs nothing here.
api_table = files(
  '../tools/api/model.py',
  '../tools/api/rows/banded.py',
  '../tools/api/rows/level1.py',
  '../tools/api/rows/level2.py',
  '../tools/api/rows/packed.py',
  '../tools/api/rows/rotations.py',
  '../tools/api/rows/sparse.py',
  '../tools/api/rows/terms.py',
  '../tools/api/table.py',
)
api_tools = api_table + files(
  '../tools/api/c_text.py',
  '../tools/api/catalog.py',
  '../tools/api/core.py',
  '../tools/api/kernel_text.py',
  '../tools/api/native.py',
)
core_generator = [python, '-B', files('../tools/api/core.py')]
listed = {}
foreach kind : ['sources', 'kernels']
  names = run_command(core_generator, '--' + kind, check: true).stdout()
  listed += {kind: files(names.strip().split('\n'))}
endforeach
foreach file : api_table
  import('fs').read(file) # so that changing it lists them again
endforeach

generated = custom_target(
  'generated',
  output: ['catalog_ids.h', 'runners.h', 'catalog.c', 'entry_points.c', 'kernel_text.c'],
  command: [core_generator, '--into', '@OUTDIR@'],
  depend_files: [api_tools, listed['kernels']],
)

sources = listed['sources'] + files(
  'api/dispatcher.c',
  'catalog/manifest.c',
  'catalog/names.c',
  'catalog/variant.c',
  'dispatch/held.c',
  'dispatch/loading.c',
  'dispatch/misses.c',
  'dispatch/modules.c',
  'dispatch/unloading.c',
)
subdir('base')
subdir('backend')
subdir('jit')
subdir('lang')
subdir('handle')
subdir('blas')
subdir('sparse')
subdir('fused')
subdir('solve')

internal_includes = [public_includes, include_directories('.', '..')]
system_dependencies = [dependency('threads'), dependency('dl'), cc.find_library('m')]

# Only xxHash's header is used.
xxhash = dependency('libxxhash', version: '>=0.8.0').partial_dependency(
  compile_args: true,
  includes: true,
)

rtcblas_libraries = both_libraries(
  'rtcblas',
  sources,
  generated,
  include_directories: internal_includes,
  dependencies: [system_dependencies, xxhash],
  # Both are for the time of a warm call. gcc would clear each block of arguments with `rep stos`,
  # and load several fields at once that were just stored one by one, which stalls.
  c_args: cc.get_supported_arguments('-mstringop-strategy=libcall', '-fno-tree-vectorize'),
  gnu_symbol_visibility: 'hidden',
  link_args: '-Wl,-z,nodelete', # loaded kernels last as long as the process, so their lists must
  version: meson.project_version(),
  soversion: '0',
  install: not for_wheel,
)

rtcblas_dep = declare_dependency(
  link_with: rtcblas_libraries.get_shared_lib(),
  include_directories: public_includes,
)
meson.override_dependency('rtcblas', rtcblas_dep)

# For the tools and tests that reach below the public API.
rtcblas_internal_dep = declare_dependency(
  link_with: rtcblas_libraries.get_static_lib(),
  sources: [generated[0], generated[1]],
  include_directories: internal_includes,
  dependencies: system_dependencies,
)

if for_wheel
  subdir_done()
endif

install_subdir('../include/rtcblas', install_dir: get_option('includedir'))
foreach method : ['cg', 'minres', 'bicgstab']
  install_data(
    '../kernels_src/solvers' / method + '.fused',
    install_dir: get_option('datadir') / 'rtcblas',
  )
endforeach

pkgconfig = import('pkgconfig')
pkgconfig.generate(rtcblas_libraries, description: 'GPU BLAS kernels compiled at run time')
