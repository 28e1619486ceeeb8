#include "api/harness/world.hpp"

int main(int argc, char** argv) { return brickfield::test::run_tests(argc, argv); }
