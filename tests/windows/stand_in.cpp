// Stands in for a Windows program. It notes its command line in <program>.log, and follows <program>.script:
//
//   when TEXT    the lines up to the next `when` count only if the arguments hold TEXT
//   out TEXT     prints a line, which ends in CRLF
//   err TEXT
//   flood        prints without end
//   run COMMAND  runs that with the arguments, and ends as it did
//   unix SCRIPT  the same, for a script of the system beneath Wine
//   leave FILE   starts a process that outlives this one, and keeps adding to FILE
//   hang
//   exit STATUS
#include <windows.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

namespace {

namespace fs = std::filesystem;

// As they were typed.
std::string arguments() {
  const std::string line = fs::path(GetCommandLineW()).u8string();
  const size_t end = line[0] == '"' ? line.find('"', 1) + 1 : line.find(' ');
  return end < line.size() ? line.substr(end) : "";
}

HANDLE start(const std::string& command) {
  std::wstring line = fs::u8path(command).wstring();
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION started{};
  CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &started);
  return started.hProcess;
}

int run(const std::string& command) {
  HANDLE process = start(command);
  DWORD status = 1;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &status);
  return static_cast<int>(status);
}

// Wine starts such a script, but cannot wait for it. So the script ends by writing its status and output to a file.
int run_on_unix(const std::string& script, const std::string& own_path) {
  const std::string answer = own_path + "." + std::to_string(GetCurrentProcessId());
  start(script + " \"" + answer + "\"" + arguments());
  while (!fs::exists(fs::u8path(answer))) Sleep(50);
  int status = 1;
  std::ifstream file(fs::u8path(answer));
  file >> status;
  std::cerr << file.rdbuf();
  file.close();
  fs::remove(fs::u8path(answer));
  return status;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  wchar_t name[4096] = {};
  GetModuleFileNameW(nullptr, name, 4096);
  const std::string own_path = fs::path(name).u8string();
  const std::string left_behind = " --left-behind ";
  while (arguments().rfind(left_behind, 0) == 0) {
    std::ofstream(fs::u8path(arguments().substr(left_behind.size())), std::ios::app) << '.';
    Sleep(50);
  }
  std::ofstream(fs::u8path(own_path + ".log"), std::ios::app) << arguments() << '\n';

  std::ifstream script(fs::u8path(own_path + ".script"));
  bool counts = true;
  for (std::string line; std::getline(script, line);) {
    const std::string verb = line.substr(0, line.find(' '));
    const std::string text = line.substr(std::min(line.size(), verb.size() + 1));
    if (verb == "when") counts = arguments().find(text) != std::string::npos;
    if (!counts) continue;
    if (verb == "out") std::cout << text << '\n' << std::flush;
    if (verb == "err") std::cerr << text << '\n';
    while (verb == "flood") std::cout << std::string(65536, 'x');
    if (verb == "run") return run(text + arguments());
    if (verb == "unix") return run_on_unix(text, own_path);
    if (verb == "leave") start(std::string("\"").append(own_path).append("\"").append(left_behind).append(text));
    if (verb == "hang") Sleep(INFINITE);
    if (verb == "exit") return static_cast<int>(std::stoul(text, nullptr, 0));
  }
}
