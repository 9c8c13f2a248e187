/** Starts recording a canvas as WebM. The function that it returns stops, and gives the file. */
export function record(canvas: HTMLCanvasElement): () => Promise<Blob> {
  const stream = canvas.captureStream(60);
  const recorder = new MediaRecorder(stream, { mimeType: 'video/webm', videoBitsPerSecond: 12_000_000 });
  const file = new Promise<Blob>((resolve) => {
    recorder.ondataavailable = ({ data }) => {
      resolve(data);
    };
  });
  recorder.start();
  return () => {
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
    return file;
  };
}
