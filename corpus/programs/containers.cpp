// Standard containers and vocabulary types, passed and returned by value.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

struct Point {
  float x, y, z;
};

using Token = std::variant<long, Point, std::string>;

static std::vector<std::string> split(std::string_view text) {
  std::vector<std::string> words;
  for (size_t end; (end = text.find(' ')) != text.npos;) {
    words.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  words.emplace_back(text);
  return words;
}

static std::optional<long> number(std::string word) {
  if (word.find_first_not_of("0123456789") != word.npos)
    return std::nullopt;
  return std::stol(word);
}

static Token scan(std::string word) {
  if (auto value = number(word))
    return *value;
  if (word == "origin")
    return Point{0.5f, 1.5f, 2.5f};
  return word;
}

static std::tuple<int, double, std::string> describe(Token token) {
  struct {
    std::string operator()(long n) const { return std::to_string(n * 2); }
    std::string operator()(Point p) const { return std::to_string(p.z); }
    std::string operator()(std::string s) const { return s + s; }
  } spell;
  return {token.index(), 0.25, std::visit(spell, token)};
}

static std::function<std::pair<std::string, Point>(Point)>
shifter(std::string label, Point by) {
  return [=](Point p) {
    return std::pair{label, Point{p.x + by.x, p.y + by.y, p.z + by.z}};
  };
}

int main() {
  auto words = split("12 origin a word-that-is-too-long-for-a-small-buffer a");
  std::sort(words.begin(), words.end());
  std::map<std::string, int> counts;
  for (const std::string &word : words) {
    auto [kind, weight, text] = describe(scan(word));
    counts.insert({text, 0}).first->second += kind + int(weight * 4);
  }
  for (auto [text, count] : counts)
    std::printf("%s %d\n", text.c_str(), count);
  auto [label, p] = shifter("moved", {1, 2, 3})({4, 5, 6});
  std::printf("%s %g %g %g\n", label.c_str(), p.x, p.y, p.z);
  return !(counts["aa"] == 6 && counts["24"] == 1 && p.z == 9);
}
