sources += files(
  'entry.c',
  'folder.c',
  'jit.c',
  'manifest.c',
  'memory.c',
  'source.c',
  'trust.c',
  'variant.c',
)
