// The terminal's bell, as a short and quiet tone.

const TONE = { hertz: 880, loudness: 0.08, seconds: 0.25 };

export function useBell(terminal) {
  let audio = null;

  // iOS lets a page begin to make sounds only during a tap.
  function allowSound() {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  }

  function ring() {
    if (!audio && navigator.userActivation?.hasBeenActive) allowSound();
    if (!audio) return;
    const tone = new OscillatorNode(audio, { frequency: TONE.hertz });
    const volume = new GainNode(audio, { gain: 0 });
    const [start, end] = [audio.currentTime, audio.currentTime + TONE.seconds];
    volume.gain.setValueAtTime(TONE.loudness, start).exponentialRampToValueAtTime(0.0001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }

  addEventListener("touchend", allowSound);
  terminal.onBell(ring);
}
