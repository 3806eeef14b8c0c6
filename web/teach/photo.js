import { cornerAdvice, cornerEditor, GUESSED_CORNERS } from "../bench/corners.js";
import { fileButton, PHOTOS } from "../bench/file-button.js";
import { Failure } from "../link/api.js";
import { html } from "../page/lit.js";

const LARGEST_MB = 37; // In base 64 it just fits the server's limit.

/** The file, the upright picture that the server made of it, and the corners of the sheet in it. */
export async function openPhoto(page, file) {
  if (file.size > LARGEST_MB * 1e6) throw new Failure(`That photo is over ${LARGEST_MB} MB. Choose a smaller one.`);
  const original = await dataUrl(file);
  const { picture, size_px, corners } = await page.step("corners", { photo: original });
  return { original, picture, sizePx: size_px, corners: corners ?? GUESSED_CORNERS, found: corners !== null };
}

/** Plain HTTP has no getUserMedia, so the camera too is reached through a file input. */
export function photoButtons(onFile, look = "primary") {
  const take = ([file]) => onFile(file);
  return html`<div class="row">
    ${fileButton("Take a photo", "image/*", take, { look, capture: "environment" })}${fileButton("Choose a file", PHOTOS, take)}
  </div>`;
}

const dataUrl = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Failure("That file cannot be opened. Choose it again."));
    reader.readAsDataURL(file);
  });

/** The corners of a lesson's photo, to be checked and dragged. */
export const cornerCheck = (lesson) =>
  html`${cornerAdvice(lesson.photo)}
    ${cornerEditor(lesson.photo, lesson.photo.corners, (corners) => lesson.set({ photo: { ...lesson.photo, corners } }))}`;
