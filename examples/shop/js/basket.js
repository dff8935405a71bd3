const basket = JSON.parse(localStorage.getItem('basket') ?? '[]');

function showCount() {
  document.querySelector('#basket-count').textContent = basket.length;
}

function addToBasket(product) {
  basket.push(product);
  localStorage.setItem('basket', JSON.stringify(basket));
  showCount();
}

for (const button of document.querySelectorAll('[data-product]')) {
  button.addEventListener('click', () => addToBasket(button.dataset.product));
}

showCount();
