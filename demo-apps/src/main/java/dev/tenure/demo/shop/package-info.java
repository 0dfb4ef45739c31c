/** The program that {@code tenure demo} records. */
package dev.tenure.demo.shop;
