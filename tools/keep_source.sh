#!/bin/sh
# A stand-in for cc that first copies the assembled kernel text to $KEEP_SOURCE_IN.
for argument; do
    case $argument in *.c) cp "$argument" "$KEEP_SOURCE_IN" ;; esac
done
exec cc "$@"
