# Each folder is one program of Check tests, `unit-FOLDER`.
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

file(GLOB harness CONFIGURE_DEPENDS *.c)
add_library(unit_harness STATIC ${harness})
target_include_directories(unit_harness PUBLIC .)
target_link_libraries(unit_harness PUBLIC mica PkgConfig::CHECK m)
target_compile_definitions(unit_harness PUBLIC MICA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               MICA_BINARY_DIR="${PROJECT_BINARY_DIR}")

file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS entries)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  if(sources)
    add_executable(unit-${folder} ${sources})
    target_link_libraries(unit-${folder} PRIVATE unit_harness)
    set_target_properties(unit-${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME unit-${folder} COMMAND unit-${folder})
  endif()
endforeach()
