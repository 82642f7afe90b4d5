#pragma once

#include <memory>
#include <vector>

namespace balls {

/// A list that never shrinks. Copies share what they have in common, so a copy costs the same at any length.
template <typename Item>
class Chain {
 public:
  void add(Item item) { last_ = std::make_shared<Node>(std::move(item), std::move(last_)); }

  /// Null if there is none.
  [[nodiscard]] const Item* newest() const { return last_ ? &last_->item : nullptr; }
  /// In this list, and not in its copies.
  void replaceNewest(Item item) { last_ = std::make_shared<Node>(std::move(item), last_->earlier); }

  [[nodiscard]] std::vector<Item> newestFirst() const {
    std::vector<Item> items;
    for (const Node* node = last_.get(); node != nullptr; node = node->earlier.get())
      items.push_back(node->item);
    return items;
  }

 private:
  struct Node {
    Node(Item own, std::shared_ptr<Node> before) : item(std::move(own)), earlier(std::move(before)) {}
    // One by one, since a long chain would overflow the stack.
    ~Node() {
      while (earlier.use_count() == 1) earlier = std::shared_ptr<Node>(std::move(earlier->earlier));
    }

    Item item;
    std::shared_ptr<Node> earlier;
  };

  std::shared_ptr<Node> last_;
};

}  // namespace balls
