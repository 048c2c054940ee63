cmake_minimum_required(VERSION 3.22)
project(embedded_add LANGUAGES CXX)

find_package(ascsim REQUIRED)

add_executable(embedded_add main.cpp)
target_link_libraries(embedded_add PRIVATE ascsim::models ascsim::chip_files)
