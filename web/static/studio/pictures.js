// The frame may make no request, so its pictures are fetched here and handed over as data.
const AT_ONCE = 3; // leaves the browser connections for the next click
const MOST = 150;

async function show(image, address) {
  const response = await fetch(address, { priority: "low" });
  if (response.status !== 200) return;
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((resolve) => (reader.onloadend = resolve));
  image.src = reader.result;
  await image.decode();
}

export function showPictures(images, addressOf, onShown) {
  const waiting = images.slice(0, MOST);
  Array.from({ length: AT_ONCE }, async () => {
    // The frame loses its window when another page is opened.
    for (let image; (image = waiting.shift())?.ownerDocument.defaultView; ) {
      await show(image, addressOf(image)).then(onShown, () => {});
    }
  });
}
