/** Fails one poster and no other. The message gives the cause and the next step. */
export class PosterFailure extends Error {
  override readonly name = 'PosterFailure';
}
