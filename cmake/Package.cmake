# The kit: what `cmake --install` and the .deb hold. The build folder is laid out the same way, so it can stand in for
# an installed Mica.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/package/MicaPlugin.cmake)

# Writes the files that tell CMake and pkg-config where Mica is, for a prefix with these three folders. They find the
# prefix from their own place, so it can be moved.
function(mica_describe_prefix destination bin lib include)
  foreach(name bin lib include)
    cmake_path(ABSOLUTE_PATH ${name} BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  endforeach()
  file(RELATIVE_PATH LIB_TO_BIN ${lib} ${bin})
  file(RELATIVE_PATH LIB_TO_INCLUDE ${lib} ${include})
  file(RELATIVE_PATH BIN_TO_LIB ${bin} ${lib})
  set(BIN_TO_LIB ${BIN_TO_LIB} PARENT_SCOPE)
  configure_file(cmake/package/mica.pc.in ${destination}/pkgconfig/mica.pc @ONLY)
  configure_file(cmake/package/MicaConfig.cmake.in ${destination}/cmake/Mica/MicaConfig.cmake @ONLY)
  configure_file(cmake/package/MicaPlugin.cmake ${destination}/cmake/Mica/MicaPlugin.cmake COPYONLY)
  write_basic_package_version_file(${destination}/cmake/Mica/MicaConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
endfunction()

# libmica.a holds one object, linked beforehand, in which only the public names are global. So none of Mica's own can
# clash with a program's. With link-time optimisation that costs as much as libmica.so, so it waits until it is needed.
function(mica_add_static_library)
  get_property(components GLOBAL PROPERTY MICA_COMPONENTS)
  get_property(includes GLOBAL PROPERTY MICA_INCLUDE_FOLDERS)
  list(TRANSFORM components REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  if(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    set(optimise -O2 -flto=auto $<$<STREQUAL:${CMAKE_C_COMPILER_ID},GNU>:-flinker-output=nolto-rel>)
  endif()
  add_custom_command(OUTPUT mica.o DEPENDS ${components} ${objects} COMMAND_EXPAND_LISTS VERBATIM
                     COMMAND ${CMAKE_C_COMPILER} -r -nostdlib ${optimise} ${objects} -o mica.o
                     COMMAND ${CMAKE_OBJCOPY} --localize-hidden mica.o)
  add_library(mica-static STATIC EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/mica.o)
  add_library(Mica::static ALIAS mica-static)
  set_target_properties(mica-static PROPERTIES OUTPUT_NAME mica LINKER_LANGUAGE C)
  target_include_directories(mica-static INTERFACE "$<BUILD_INTERFACE:${includes}>")
  target_link_libraries(mica-static INTERFACE ${MICA_STATIC_DEPENDENCIES})
endfunction()

mica_add_static_library()

get_property(patterns GLOBAL PROPERTY MICA_INCLUDE_FOLDERS)
list(TRANSFORM patterns APPEND /mica/*.h)
file(GLOB MICA_HEADERS CONFIGURE_DEPENDS ${patterns})
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/mica)
foreach(header IN LISTS MICA_HEADERS)
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK ${header} ${PROJECT_BINARY_DIR}/include/mica/${name} SYMBOLIC)
endforeach()
mica_describe_prefix(${PROJECT_BINARY_DIR}/lib bin lib include)
# A project that adds Mica's sources may still call find_package(Mica).
set(Mica_DIR ${PROJECT_BINARY_DIR}/lib/cmake/Mica CACHE PATH "The folder of Mica's CMake package" FORCE)

mica_describe_prefix(${PROJECT_BINARY_DIR}/to-install ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_LIBDIR}
                     ${CMAKE_INSTALL_INCLUDEDIR})
# One path serves both places. To leave room for another, CMake would add an empty entry, which is the current folder.
set(run_path "$ORIGIN/${BIN_TO_LIB}" "$ORIGIN/../lib")
list(REMOVE_DUPLICATES run_path)
set_target_properties(mica-command mica-opt-command PROPERTIES INSTALL_RPATH "${run_path}" BUILD_WITH_INSTALL_RPATH ON)
install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" --build \"${CMAKE_BINARY_DIR}\" --target mica-static
                              COMMAND_ERROR_IS_FATAL ANY)")
install(TARGETS mica mica-command mica-opt-command)
install(FILES $<TARGET_FILE:mica-static> TYPE LIB)
install(DIRECTORY ${PROJECT_BINARY_DIR}/to-install/ TYPE LIB)
install(FILES ${MICA_HEADERS} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mica)
install(FILES tools/gdb/mica.py DESTINATION ${CMAKE_INSTALL_DATADIR}/mica/gdb)
install(FILES README.md CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/mica)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/mica PATTERN build EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME mica)
  set(CPACK_PACKAGE_CONTACT "The Mica project")
  set(CPACK_PACKAGE_DESCRIPTION "The library, its headers, and the commands mica and mica-opt.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libmimalloc${mimalloc_VERSION_MAJOR}.0 | libmimalloc${mimalloc_VERSION_MAJOR}")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${MICA_ISL_PACKAGE}")
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, pkg-config")
  include(CPack)
endif()
