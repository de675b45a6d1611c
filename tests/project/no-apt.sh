# Where there is no apt, the scripts list what to install, and go on.
# stderr: There is no apt here
# stderr: clang-19
# stderr: valgrind
mkdir bin
ln -s "$(command -v dirname)" "$(command -v tr)" bin
PATH=$PWD/bin "$SOURCE_DIR/scripts/install-packages" build test
