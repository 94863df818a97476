cmake_minimum_required(VERSION 3.16)
project(consumer C)

find_package(aglar 1.0 REQUIRED)

add_executable(shared one_shot.c)
target_link_libraries(shared PRIVATE aglar::aglar)

add_executable(static one_shot.c)
target_link_libraries(static PRIVATE aglar::static)
