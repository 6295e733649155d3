# Builds the C example against an installed libccminer:  cmake -S examples/cmake -B out && cmake --build out
cmake_minimum_required(VERSION 3.16)
project(solve_genesis C)

find_package(ccminer 1.0 REQUIRED)

add_executable(solve_genesis ../solve_genesis.c)
target_link_libraries(solve_genesis PRIVATE ccminer::ccminer)
