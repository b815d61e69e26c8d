// The conditions under which a copy may be removed.
#pragma once

namespace abismith {

/// Each method is one condition, and its default is the sound answer.
class CopyRules {
public:
  virtual ~CopyRules() = default;
};

} // namespace abismith
