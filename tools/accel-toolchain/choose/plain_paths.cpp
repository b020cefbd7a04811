// Device compilers hand paths to a shell unescaped, and so do the build files that torch writes. A store whose path
// would not survive that is reached through a link.
#include "choose/build_settings.h"

namespace accel {

Path plain_path(const Platform& platform, const Path& path, BuildSettings& settings) {
  if (platform.is_plain(path)) return path;
  const Path folder = path.substr(0, path.find('/', path.find_last_of(special_to_shell)));
  const string link = "places/" + short_hash(folder);
  settings.links[link] = folder;
  return format("{}/{}{}", {settings.tree_folder, link, path.substr(folder.size())});
}

Build with_plain_paths(const Platform& platform, const Path& store, Build build, BuildSettings& settings) {
  Toolkit& toolkit = build.toolkit;
  std::vector<Path*> paths = {&toolkit.root};
  for (Paths* list : {&toolkit.other_prefixes, &toolkit.include_dirs, &toolkit.library_dirs}) {
    for (Path& path : *list) paths.push_back(&path);
  }
  for (auto& folder : toolkit.folders) paths.push_back(&folder.second);
  for (Compiler& compiler : toolkit.compilers) paths.push_back(&compiler.path);
  for (Library& library : toolkit.libraries) {
    paths.push_back(&library.file);
    if (library.prefix) paths.push_back(&*library.prefix);
  }
  if (build.host_compiler) paths.push_back(&build.host_compiler->path);
  for (Path* path : paths) {
    if (is_within(*path, store)) *path = plain_path(platform, *path, settings);
  }
  return build;
}

}  // namespace accel
