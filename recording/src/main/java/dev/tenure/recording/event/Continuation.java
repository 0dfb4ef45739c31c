package dev.tenure.recording.event;

/**
 * Follows the {@link Start} of a file that continues a rotation. Names, frames and stacks are defined afresh in it,
 * while sample ids, collection numbers and totals run on from the file before.
 *
 * @param originEpochMillis the {@link Start#epochMillis} of the rotation's first file
 * @param index the number of files before this one
 * @param firstSample the id of this file's first sample
 */
public record Continuation(long originEpochMillis, int index, int firstSample) implements Event {}
