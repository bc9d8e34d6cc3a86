// Empty: clang's CUDA wrapper includes this header, which a toolkit without cuRAND lacks.
